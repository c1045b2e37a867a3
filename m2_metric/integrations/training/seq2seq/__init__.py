"""Score what Seq2SeqTrainer itself generates."""
