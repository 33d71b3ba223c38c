# From this folder:  conda env create -f environment.yml   (or mamba, or micromamba)
# Then:              conda activate logistic-course && logistic-course
name: logistic-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - charset-normalizer>=3.4
  - contourpy>=1.3
  - python-duckdb>=1.3
  - ipywidgets>=8.1.5
  - jupyterlab>=4.4
  - matplotlib-base>=3.10.7
  - numpy>=2.1
  - pandas>=2.2.3
  - pillow>=11
  - python-calamine>=0.4
  - scikit-learn>=1.6
  - scipy>=1.15
  - threadpoolctl>=3.5
  - pip
  - pip:
      - -e .
