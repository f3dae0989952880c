"""Put faults into the package, to see whether the tests notice. No file is changed."""
