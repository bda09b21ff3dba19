"""Requires pygraphviz on the Linux systems that it has a wheel for.

No environment marker tells glibc from musl, so the machine that builds from the clone decides.
pip hears of it; uv reads only pyproject.toml, and leaves it out.
"""

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags


class GraphvizHook(BuildHookInterface):
    def initialize(self, version, build_data):
        if {"manylinux_2_28_x86_64", "manylinux_2_28_aarch64"}.intersection(platform_tags()):
            build_data["dependencies"].append("pygraphviz>=2; sys_platform == 'linux'")
