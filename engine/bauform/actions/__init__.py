"""What users ask for, on files and on documents: the library, and all that the front ends share."""
