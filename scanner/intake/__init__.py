"""From files, folders and saved records to sheets."""
