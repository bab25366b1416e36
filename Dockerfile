FROM python:3.14-slim

WORKDIR /src
# The dependencies come first, so that a change to the app does not install them again.
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps .

RUN useradd --create-home --uid 10001 explorer
USER 10001
WORKDIR /home/explorer

ENV STREAMLIT_SERVER_ADDRESS=0.0.0.0
ENV STREAMLIT_SERVER_PORT=8501
ENV STREAMLIT_SERVER_HEADLESS=true
# Without this, Streamlit asks an outside service for the machine's public address, to print it.
ENV STREAMLIT_BROWSER_SERVER_ADDRESS=localhost
EXPOSE 8501

HEALTHCHECK --interval=15s --timeout=5s --start-period=30s CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', os.environ['STREAMLIT_SERVER_PORT']); c.request('GET', '/_stcore/health'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["bayes-explorer"]
