"""Files, code and other libraries' objects."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

from bnwidgets import formats
from bnwidgets.formats import python
from bnwidgets.formats.bridges import networkx, pgmpy, pyagrum
from bnwidgets.model.arguments import FilePath
from bnwidgets.model.model import Model

if TYPE_CHECKING:
    from networkx import DiGraph
    from pgmpy.models import DiscreteBayesianNetwork
    from pyagrum import BayesNet, InfluenceDiagram


class Exchange(Model):
    def save(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Write the network to a file, in the format that its extension names.

        A warning tells of anything that the format made it rename or leave out. In a
        `.bn.json` file, evidence and queries that still fit stay. Another tool's file that holds
        more than would be written is refused, unless `overwrite=True`.

        >>> bn.examples.burglary().save("burglary.bn.json")
        """
        formats.write(self, path, overwrite=overwrite)

    def to_python(self) -> str:
        """Readable code that sets `net` to an equal network.

        >>> print(bn.Network([bn.Node("Rain", ["yes", "no"], cpt=[0.2, 0.8])]).to_python())
        import bnwidgets as bn
        <BLANKLINE>
        net = bn.Network([
            bn.Node("Rain", ["yes", "no"], cpt=[0.2, 0.8]),
        ])
        """
        return python.to_python(self)

    def to_pgmpy(self) -> DiscreteBayesianNetwork:
        """A pgmpy `DiscreteBayesianNetwork` with the same names, states and tables.

        Of all else, it gets only the title.

        >>> bn.examples.burglary().to_pgmpy().get_parents("Alarm")
        ['Burglary', 'Earthquake']
        """
        return pgmpy.to_pgmpy(self)

    def to_pyagrum(self) -> BayesNet | InfluenceDiagram:
        """A pyAgrum `BayesNet` with the same names, states and tables. Labels become descriptions.

        Bins and values cross only where the states are named as pyAgrum would name them. A node's
        other fields are left out. A decision network becomes an `InfluenceDiagram`.

        >>> bn.examples.burglary().to_pyagrum().sizeArcs()
        4
        """
        return pyagrum.to_pyagrum(self)

    def to_networkx(self) -> DiGraph:
        """A networkx `DiGraph`. Each node has the fields of its `Node` as attributes.

        In a decision network it also has its `kind`.

        >>> bn.examples.burglary().to_networkx().nodes["Alarm"]["states"]
        ('yes', 'no')
        """
        return networkx.to_networkx(self)

    @classmethod
    def from_pgmpy(cls, model: DiscreteBayesianNetwork) -> Self:
        """The network in a pgmpy `DiscreteBayesianNetwork` that has a CPD for every node.

        >>> bn.from_pgmpy(bn.examples.burglary().to_pgmpy())
        <Network: 5 nodes, 4 arcs, 10 parameters>
        """
        return cls(pgmpy.from_pgmpy(model))

    @classmethod
    def from_pyagrum(cls, model: BayesNet | InfluenceDiagram) -> Self:
        """The network in a pyAgrum `BayesNet` or `InfluenceDiagram`. Labels become states.

        A discretized variable also gives `bins`, and a range, integer or numerical one `values`.

        >>> bn.from_pyagrum(bn.examples.burglary().to_pyagrum())
        <Network: 5 nodes, 4 arcs, 10 parameters>
        """
        return cls(pyagrum.from_pyagrum(model))
