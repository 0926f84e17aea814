"""How each variant is drawn: its `ICONS`, and its art for the sheet and for the cards."""
