"""How each variant is played, and how a strategist goes for it. It shares no logic with the checks."""
