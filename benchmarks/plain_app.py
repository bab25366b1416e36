"""The yardstick: the beta-binomial page as ordinary Streamlit, with nothing done for speed."""

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st
from scipy import stats

start = {"a": 1, "b": 1, "n": 10, "y": 3} | {k: int(v) for k, v in st.query_params.items()}
a, b = (st.slider(f"Prior {name}", 0.1, 50.0, float(start[name])) for name in "ab")
n = st.slider("Trials n", 1, 200, start["n"])
y = st.slider("Successes y", 0, n, min(start["y"], n))

shapes = {"prior": (a, b), "likelihood": (1 + y, 1 + n - y), "posterior": (a + y, b + n - y)}
frozen = {name: stats.beta(*pair) for name, pair in shapes.items()}
wide = pd.DataFrame({"x": np.linspace(0.001, 0.999, 400)})
for name, dist in frozen.items():
    wide[name] = dist.pdf(wide.x)
shaded = wide[wide.x.between(*frozen["posterior"].interval(0.95))]
st.altair_chart(
    alt.Chart(shaded).mark_area(opacity=0.2).encode(x="x", y="posterior")
    + alt.Chart(wide.melt("x")).mark_line().encode(x="x", y="value", color="variable")
)
st.dataframe({k: [d.mean(), d.median(), d.std(), *d.interval(0.95)] for k, d in frozen.items()})
