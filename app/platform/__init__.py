"""The browser's side of each platform part. It runs only in the app's worker."""
