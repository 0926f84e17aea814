"""From a photo to the value of each field. `scanner.vision.pipeline` sequences the stages."""
