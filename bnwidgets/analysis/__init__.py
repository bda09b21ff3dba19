"""The most probable explanation, value of information and sensitivity, from runs of the engine."""
