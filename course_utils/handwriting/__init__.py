"""Lesson 7's digits: the scans, a pen's strokes turned into pixels, and the models for both."""
