"""The workbench: a page, and the routes that lend it the library. `docs/workbench.md` describes both."""
