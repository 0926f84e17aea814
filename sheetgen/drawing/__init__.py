"""What sheets, cards and printed deals are all drawn with: documents, a pen, fonts, colours and icons."""
