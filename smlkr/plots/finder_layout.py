"""Draw the word finder's tables with Bokeh."""

from importlib.resources import files
from typing import Any

import numpy as np
import pandas as pd
from bokeh import models, plotting
from bokeh.document import Document
from bokeh.embed import json_item

from smlkr.plots.style import COLOURS, GREY

_WORD, _NEIGHBOUR, _SAME_ONSET = COLOURS[1], COLOURS[0], COLOURS[2]


def _describe(onset: Any) -> str:
    """Put a row of the table of onsets into a sentence."""
    if pd.isna(onset.statistic):
        verdict = "too few to test"
    elif not isinstance(onset.nearest, list):
        verdict = f"with no sure sign of a shared meaning (q = {onset.q:.2g})"
    else:
        verdict = (
            f"which share {onset.statistic:.1%} of their variance in meaning (q = {onset.q:.2g})"
        )
        verdict += f" and lie near {', '.join(onset.nearest)}" if onset.nearest else ""
    return f"Onset {onset.Index} has {onset.n:,} word{'s' * (onset.n > 1)}, {verdict}."


def draw(words: pd.DataFrame, near: pd.DataFrame, onsets: pd.DataFrame, start: str) -> Any:
    """Lay the figure out, and return it as Bokeh's JSON. finder.js fills in what is found."""
    everything = models.ColumnDataSource(
        {
            "x": np.arange(len(words), dtype=np.int32),
            "word": list(words["word"]),
            "gain": words["gain"].to_numpy(np.float32),
            "rank": words["rank"].to_numpy(np.int32),
            "onset": onsets.index.get_indexer(words["onset"]).astype(np.int32),
        }
    )
    position = pd.Index(words["word"]).get_indexer
    pairs = {
        "word": position(near["word"]).astype(np.int32),
        "neighbour": position(near["neighbour"]).astype(np.int32),
        "cosine": (100 * near["cosine"]).round().to_numpy(np.int8),
    }
    marks = {
        name: models.ColumnDataSource({"x": [], "gain": []}, name=name)
        for name in ("Same onset", "Neighbours", "The word")
    }
    bars = models.ColumnDataSource({"y": [], "word": [], "cosine": []}, name="Bars")
    box = models.TextInput(title="Find a word", value=start, value_input=start)
    box.styles = {"font-size": "16px"}
    status = models.Div(
        render_as_text=True,
        disable_math=True,
        sizing_mode="stretch_width",
        html_attributes={"role": "status"},
        styles={"font-size": "14px", "min-height": "6em", "overflow-wrap": "anywhere"},
        stylesheets=[".bk-clearfix { white-space: pre-line; }"],
    )

    script = (files("smlkr.plots") / "finder.js").read_text(encoding="utf-8")
    sentences = [_describe(onset) for onset in onsets.itertuples()]
    parts = {"box": box, "status": status, "everything": everything, "bars": bars}
    update = models.CustomJS(
        args=parts | {"marks": marks, "pairs": pairs, "sentences": sentences}, code=script
    )
    box.js_on_change("value_input", update)
    everything.selected.js_on_change("indices", update)
    plots = _plot_gains(words, everything, marks), _plot_bars(bars, near.value_counts("word").max())
    layout = models.Column(children=[box, status, *plots], sizing_mode="stretch_width")
    document = Document()
    document.add_root(layout)
    document.js_on_event("document_ready", update)
    return json_item(layout)


def _plot(height: int, **options: Any) -> Any:
    plot = plotting.figure(height=height, sizing_mode="stretch_width", tools="", **options)
    plot.toolbar_location = plot.outline_line_color = None
    plot.grid.visible = False
    plot.axis.minor_tick_line_color = None
    plot.axis.axis_label_text_font_style = "normal"
    return plot


def _plot_gains(
    words: pd.DataFrame,
    everything: models.ColumnDataSource,
    marks: dict[str, models.ColumnDataSource],
) -> Any:
    plot = _plot(
        300, name="Gains", x_axis_label="Words, in alphabetical order", y_axis_label="Gain"
    )
    plot.x_range.range_padding = 0.03
    dots = plot.scatter("x", "gain", source=everything, size=3, color=GREY, alpha=0.5)
    dots.selection_glyph = dots.nonselection_glyph = None
    plot.add_layout(models.Span(location=0, line_color=COLOURS[-1]))
    plot.add_tools(
        models.HoverTool(renderers=[dots], tooltips="@word"), models.TapTool(renderers=[dots])
    )
    looks = [(_SAME_ONSET, "circle", 5), (_NEIGHBOUR, "square", 8), (_WORD, "diamond", 17)]
    key = []
    for (name, source), (colour, marker, size) in zip(marks.items(), looks, strict=True):
        points = plot.scatter("x", "gain", source=source, color=colour, marker=marker, size=size)
        key.append(models.LegendItem(label={"value": name}, renderers=[points]))
    legend = models.Legend(items=key[::-1], orientation="horizontal", border_line_color=None)
    legend.update(margin=0, padding=2, label_standoff=0, label_text_font_size="12px")
    plot.add_layout(legend, "above")

    starts = words["first"].drop_duplicates()
    plot.xaxis.ticker = list(starts.index)
    # A bare string between dollar signs would be read as TeX.
    plot.xaxis.major_label_overrides = {x: models.PlainText(text) for x, text in starts.items()}
    plot.xaxis.major_label_policy = models.NoOverlap(min_distance=3)
    return plot


def _plot_bars(bars: models.ColumnDataSource, count: int) -> Any:
    plot = _plot(
        85 + 20 * int(count),
        x_range=(-1, 1),
        y_range=(count - 0.5, -0.5),
        title="Neighbours in form, nearest first",
        x_axis_label="Likeness in meaning (cosine)",
    )
    plot.yaxis.visible = False
    plot.title.text_font_style = "normal"
    plot.hbar("y", right="cosine", height=0.7, source=bars, color=_NEIGHBOUR)
    plot.add_layout(models.Span(location=0, dimension="height", line_color=COLOURS[-1]))
    # Each name stands across the axis from its bar.
    bars.data.update(align=[], offset=[])
    place = {"text_align": "align", "x_offset": "offset", "text_baseline": "middle"}
    plot.text(0, "y", "word", source=bars, text_font_size="13px", **place)
    return plot
