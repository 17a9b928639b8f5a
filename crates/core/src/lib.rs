//! Text, tokens, sentences, spans, labels and the accepted reading.
