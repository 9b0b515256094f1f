"""Printed text as the grammar's words."""
