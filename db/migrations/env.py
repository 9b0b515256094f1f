"""Alembic runs this. `catalog.storage.writing.upgrade` supplies a connection that is already in a transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True, transactional_ddl=True)
context.run_migrations()
