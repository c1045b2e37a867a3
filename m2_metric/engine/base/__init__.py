"""What every kernel stands on: compiling, ragged arrays, memory and threads."""
