"""Peak finders comparison."""
