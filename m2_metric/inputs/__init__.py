"""What users hand us: files, rows and the M2 format."""
