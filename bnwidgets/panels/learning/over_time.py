"""Learn tables for a network over time, where each row of the data is a step."""

from collections.abc import Callable
from dataclasses import replace

from bnwidgets.data import read_table
from bnwidgets.data_pages.job import Report
from bnwidgets.data_pages.page import FittingPanel, reporting
from bnwidgets.learning.baum_welch import fit_sequences
from bnwidgets.learning.estimate import filled_rows
from bnwidgets.learning.sequences import sequences_in
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.fields import FitReport
from bnwidgets.model.model import with_fields
from bnwidgets.model.names import counted
from bnwidgets.network import Network
from bnwidgets.network.adopting import with_tables
from bnwidgets.network.editing import lost_gates
from bnwidgets.views.view import intent


class SequencesPanel(FittingPanel):
    without_time = ""

    _sequence: str | None = None
    """The column that tells sequences apart, "" for none, or None until that is said."""

    def _spare_columns(self) -> list[str]:
        table, links = self.shared.loaded.table, self.shared.resolved()
        taken = {table.weights, *(link.column for link in links.values())}
        return [name for name in table.names if name not in taken]

    def _sequence_column(self) -> str | None:
        """Any spare column may name sequences, so then the user must say."""
        spare = self._spare_columns()
        return self._sequence if self._sequence in ("", *spare) else None if spare else ""

    def over_time(self) -> dict[str, object]:
        members = self.workspace.network.members
        return {
            "notices": [remark.text for remark in self.shared.cases().remarks],
            "spare": self._spare_columns(),
            "sequence": self._sequence_column(),
            "pseudocount": self.shared.pseudocount,
            "filled": [node.name for node in members if node.gate or filled_rows(node).any()],
        }

    @intent
    def separate(self, value: str) -> None:
        self._sequence = str(value)

    @intent
    def learn_over_time(self) -> None:
        with self.errors_at("fit"):
            network, shared, unchanged = self.workspace.network, self.shared, self.watching()
            if (column := self._sequence_column()) is None:
                raise NetworkError("Choose the column that tells the sequences apart, or none.")
            dataset, pseudocount = shared.loaded, shared.pseudocount
            links, hidden, table = shared.steered(), shared.choices.hidden, dataset.table

            def adopt(fitted: Network, fit: FitReport, n_sequences: int) -> None:
                now = unchanged()
                taken = with_fields(with_tables(now, fitted), fit_report=fit)
                steps = f"{counted(fit.n_rows, 'step')} in {counted(n_sequences, 'sequence')}"
                doubts = ["" if fit.converged else "EM had not converged.", lost_gates(now, taken)]
                notice = " ".join(filter(None, [f"Learned the tables from {steps}.", *doubts]))
                self.workspace.update(network=taken, notice=notice, warning=any(doubts))

            def work(report: Report) -> Callable[[], None]:
                steps = table
                if not column:  # A row of blanks is then a step at which nothing was seen.
                    steps = read_table(dataset.source, dataset.options, blank_rows=True)
                    steps = replace(steps, weights=table.weights)
                data = sequences_in(network, steps, links, column or None, hidden)
                fitted, fit = fit_sequences(network, data, reporting(pseudocount, report))
                return lambda: adopt(fitted, fit, int((data.times == 0).sum()))

            self.run("Fitting the tables", work)
