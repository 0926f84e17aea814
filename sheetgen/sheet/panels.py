from sheetgen.sheet.parts import PART_ICONS as PART_ICONS
