"""The solvers that propose codes."""
