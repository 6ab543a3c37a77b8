"""Methods that turn a network and samples into a result for each sample."""
