"""The engine behind `fit`: Newton's method, made quick and safe. Start reading at `plain`.

The methods
  route           which of the next seven gets a problem
  plain           Newton's method alone, tried first on small penalized problems
  merging         the same on one of each row, when most rows repeat others
  narrow          BFGS in single precision, for up to a few dozen features
  subspace        Newton's method within four directions, for more
  dual            Newton's method with an unknown for each row, when rows are fewer than features
  row_space       one column for each row, where `dual` cannot cope with the columns' scales
  descend         the loop for everything else: step, check the step, and stop only on proof
  path            from one λ's minimum to the next, for cross-validation

Their parts
  objective       the cost and its gradient, summed over blocks of rows
  sparse          the same, skipping the zeros in X
  walker          the same in single precision, for `narrow`
  scaling         the direction that `subspace` makes of a gradient
  near_twins      two columns that nearly agree, found before any search
  near_repeats    a search by `subspace`, for what is new in nearly repeated columns
  row_products    the matrix that `dual` solves with
  border          the few columns that are kept out of that matrix
  sample          some of the rows, for a first guess and a cheap Hessian
  obvious_repeats a column given twice or a whole one-hot set, which `tidy` deals with at once
  line_search     how far to go along a step
  steps           which curvature to step by, and when to measure it afresh
  curvature       the Hessian and its stand-ins, each with a bound on the distance left
  proof           that a search has ended at the minimum
  cholesky        solving with a symmetric matrix
  triangle        the same without forming the matrix, which is slower and sees more
  separation      the quick tests for a cost that has no minimum
  balance         the slow one
  memory          cutting X into blocks and pieces, to stay below one copy of it
  threads         sharing out the processor's cores

The cures for a Hessian with no inverse, in the order that they are tried
  tidy            centring, and holding at 0 the columns that `repeats` finds to be a mix of others
  selection       leaving out every column that adds nothing
  whitening       new coordinates in which the columns are orthogonal
"""
