"""Data on its way in and out: content packs, XP spreadsheets and whole campaigns."""
