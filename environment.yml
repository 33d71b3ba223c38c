# From this folder:  conda env create -f environment.yml   (or mamba, or micromamba)
# Then:              conda activate logistic-course && logistic-course
name: logistic-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.14
  - pip
  # conda-forge trails PyPI, so pip installs the libraries that pyproject.toml lists.
  - pip:
      - -e .
