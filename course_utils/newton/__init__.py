"""The engine behind `fit`: Newton's method, made quick and safe. Start reading at `plain`.

route       which of the next four methods gets a problem
plain       Newton's method alone, tried first on small penalized problems
subspace    Newton's method within a few directions, for problems with many features
dual        Newton's method with an unknown for each row, when rows are fewer than features
descend     the loop for everything else: step, check the step, and stop only on proof
objective   the cost and its gradient, summed over blocks of rows
sample      some of the rows, for a first guess and a cheap Hessian
line_search how far to go along a step
steps       which curvature to step by, and when to measure it afresh
curvature   the Hessian and its cheaper stand-ins, each with a bound on the distance left
cholesky    solving with a symmetric matrix
whitening   new coordinates for columns that are nearly or exactly dependent
separation  the tests for a cost that has no minimum
threads     sharing out the processor's cores
"""
