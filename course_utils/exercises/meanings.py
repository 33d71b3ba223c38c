"""What common error messages mean, in words for a learner."""

# The first pattern that is found in "module ErrorType: message" wins. {0} is its first group.
MEANINGS = [
    (
        r"(?:UnboundLocalError.*variable|NameError: name) '(\w+)'",
        "undefined_name",
        "`{0}` has no value when this line runs. Check its spelling, and that it is an argument, "
        "is imported, or is given a value earlier in the function.",
    ),
    (
        r"^scipy(?!.*(callable|argument|AttributeError))",
        "minimize_arguments",
        "`minimize` cannot use what it was given. It needs the cost function first, then a flat "
        "starting θ, and the gradient function as `jac`. Give both functions by name, "
        "uncalled.",
    ),
    (
        r"truth value of an array",
        "scalar_only",
        "A whole array is used where Python needs a single True or False, as in `if`, `and`, `or` "
        "and the built-in `max`. Comparisons, `&`, `|` and `np.where` work element by element. "
        "With `&` or `|`, put each comparison in brackets: `(a == 1) & (b == 1)`.",
    ),
    (
        r"arrays can be converted to Python scalars|ndarray doesn't define __round__",
        "scalar_only",
        "An array is given to something that takes one number, such as `math.exp`, `math.log`, "
        "`int` or `float`. NumPy's own functions, and `.astype`, work on every element.",
    ),
    (
        r"bitwise_xor|for \^:",
        "caret_for_power",
        "In Python `^` is not a power. Write `**`, or `np.exp` for a power of e.",
    ),
    (
        r"'(?:numpy\.\w+|int|float|tuple|list)' object is not callable",
        "not_a_function",
        "A number or an array is called as if it were a function. Indexing takes square brackets, "
        "and a product needs its `*`. And if you hand a function to `minimize`, give its name "
        "alone: with brackets after it, you hand over its result.",
    ),
    (
        r"'(?:\w*function\w*|method|numpy.ufunc)'",
        "function_not_called",
        "A function is used as if it were a value. Call it, with round brackets and its arguments.",
    ),
    (
        r"NoneType",
        "none_used",
        "This line uses None, which is what a function gives back when it has no `return`. "
        "Methods such as `list.append` and `sort` give None too.",
    ),
    (
        r"(?:'|type )(?:Fit|OptimizeResult)\b|^scipy.* AttributeError: theta",
        "report_not_theta",
        "A fit gives back a report, of which θ is one part: `.theta` from `cu.fit`, and `.x` from "
        "`minimize`.",
    ),
    (
        r"index (\d+) is out of bounds for axis \d+ with size \1\b|list (?:assignment )?index out",
        "index_past_end",
        "An index runs past the end. Python counts from 0, so k items are numbered 0 to k − 1. "
        "Check too that the loop counts the right thing: rows are examples, columns are "
        "parameters.",
    ),
    (
        r"invalid index to scalar|too many indices|tuple index out of range|AxisError",
        "too_few_dimensions",
        "An index or an axis is used that this value does not have. A vector has one axis, number "
        "0, and a single number has none.",
    ),
    (
        r"Cannot cast ufunc",
        "integer_array",
        "Fractions are written into an array of whole numbers, by an operator such as `-=` or "
        "`/=`. Those overwrite the array; plain `-` and `/` make a new one that holds floats.",
    ),
    (
        r"Cannot interpret '\d+' as a data type|column_stack\(\) takes 1|stack\(\) takes 1",
        "brackets_round_arguments",
        "This NumPy function takes its sizes or its arrays as one argument, so they need brackets "
        "of their own, as in `np.ones((2, 3))`.",
    ),
    (
        r"input array.* must (?:have|match)|inhomogeneous shape|array element with a sequence",
        "pieces_do_not_fit",
        "Pieces of different shapes are put into one array, or a whole array into the place of "
        "one number. Print `np.shape(piece)` for each piece. A single number has the shape `()`, "
        "and is not repeated to fill a column.",
    ),
    (
        r"(\w+)\(\) (?:missing \d+ required|takes .* positional|got an unexpected|got multiple)",
        "wrong_arguments",
        "`{0}` is called with the wrong arguments. If `minimize` is calling it, everything after "
        "θ has to be handed over in `args`.",
    ),
    (
        r"AttributeError: (?:module )?'([\w.]+)'(?: object)? has no attribute '(\w+)'",
        "no_such_attribute",
        "`{0}` has nothing called `{1}`. Check the spelling, and that the value before the dot is "
        "the kind of thing that you think it is.",
    ),
    (
        r"operand type.*'list'|can't multiply sequence|concatenate list|between .*'list'",
        "list_not_array",
        "A plain list is used in arithmetic or a comparison. Make it an array first, with "
        "`np.array`.",
    ),
    (
        r"X must have two dimensions|theta has shape \(\d+, \d+\), but X has shape",
        "course_function_arguments",
        "One of the course's functions was given an array of the wrong shape. Check the order of "
        "its arguments, and that θ is flat and X is a table.",
    ),
    (
        r"y must hold only 0 and 1|y holds one class only",
        "labels_not_two_classes",
        "The y that you pass on is not a mixture of 0s and 1s. It must be 1 for the examples of "
        "one class and 0 for all the others.",
    ),
    (
        r"math (?:domain|range) error|expected a positive input|ZeroDivisionError",
        "impossible_arithmetic",
        "This line divides by 0, takes the log of a number that is not positive, or makes a power "
        "too large to store. Print the numbers that go into it.",
    ),
    (
        r"NoMinimumError",
        "fit_without_lambda",
        "`cu.fit` was called with λ = 0, its default, on rows that a boundary separates. Pass "
        "it the λ that you mean.",
    ),
    (
        r"Give one label for each row",
        "rows_and_labels_mixed",
        "The rows and the labels that are passed on do not belong together. Each X needs its "
        "own y, with one label for each row.",
    ),
    (
        r"LinAlgError: .*(dimension|square)",
        "solve_arguments",
        "`np.linalg.solve` takes the square matrix first and the vector second. Here the matrix "
        "is the Hessian, of shape (n + 1, n + 1).",
    ),
    (
        r"RecursionError",
        "calls_itself",
        "The function calls itself without end. The course's version has `cu.` before its name.",
    ),
]
