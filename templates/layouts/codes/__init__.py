"""The QR codes by which a sheet says what it is."""
