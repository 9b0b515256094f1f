"""Measurements that are too slow or too noisy to be tests. Run each from the checkout: python -m benchmarks.NAME"""
