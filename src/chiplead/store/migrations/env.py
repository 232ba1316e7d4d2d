"""Alembic's entry point. The room hands it an open connection."""

from alembic import context

from chiplead.store.schema import metadata

context.configure(
    connection=context.config.attributes["connection"], target_metadata=metadata, render_as_batch=True
)
context.run_migrations()
