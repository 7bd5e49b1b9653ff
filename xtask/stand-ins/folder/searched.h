// Only in an include folder.
