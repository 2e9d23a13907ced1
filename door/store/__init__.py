"""The schema and the queries. The only code that knows sqlite-utils.

A query is a plain function of a database, run by `Store.read` or `Store.write`.
"""
