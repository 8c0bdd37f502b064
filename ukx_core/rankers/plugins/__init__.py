# evaluation/signature.py lists this folder.  # REMOVE AT MERGE
