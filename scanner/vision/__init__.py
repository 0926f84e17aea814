"""From a photo to the value of each field. `scanner.vision.scan` sequences the stages."""
