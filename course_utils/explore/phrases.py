"""Numbers as they are written in an explorer's text."""


def number(value: float, decimals: int = 2) -> str:
    """With a true minus sign, and never as −0.00. A huge number keeps only three digits."""
    form = f"z.{decimals}f" if abs(value) < 10_000 else ".3g"
    return f"{value:{form}}".replace("-", "−")


def probability(value: float) -> str:
    """Never rounded to 0 or 1, which the sigmoid does not reach."""
    if value < 0.001:
        return "below 0.001"
    return "above 0.999" if value > 0.999 else f"{value:.3f}"
