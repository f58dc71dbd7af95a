"""What users run offline: labelled files, SVM fitting, evaluation and corpus parsing."""
