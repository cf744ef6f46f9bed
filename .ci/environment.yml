# What the examples need besides Maven: PyTorch without its CUDA libraries, Gradle, and a JDK 25.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pytorch=2.13.0=cpu_generic*
  - torchvision=0.28.0=cpu*
  - gradle=9.3.1
  - openjdk=25
  - pip
  # conda-forge's onnxscript is too old for this PyTorch.
  - pip:
      - onnx==1.24.0
      - onnx-ir==1.2.0
      - onnxscript==0.7.2
