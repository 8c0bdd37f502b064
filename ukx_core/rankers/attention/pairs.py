# evaluation/signature.py lists this file.  # REMOVE AT MERGE
