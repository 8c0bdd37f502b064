# CPU:   docker build -t ukx .
# CUDA:  docker build --build-arg TORCH=cuda -t ukx .      (run it with --gpus all)
FROM python:3.11-slim

ARG TORCH=cpu
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1

WORKDIR /src
COPY requirements.txt .
# The default build of torch brings its own CUDA libraries; the CPU build is a fifth of the size.
RUN case "$TORCH" in \
      cpu) pip install --no-deps --index-url https://download.pytorch.org/whl/cpu \
             "$(grep '^torch==' requirements.txt)" ;; \
      cuda) ;; \
      *) echo "TORCH must be cpu or cuda" >&2; exit 1 ;; \
    esac \
 && pip install -r requirements.txt
COPY . .
RUN pip install --no-deps . && useradd --create-home --uid 1000 ukx

USER 1000
WORKDIR /home/ukx
ENV HOME=/home/ukx STREAMLIT_SERVER_HEADLESS=true UKX_SHARED=1
# Ranking once fetches the tagger and both models into the image.
RUN python -c "import ukx_core; a = ukx_core.analyze('Keyphrase extraction'); a.rank('joint'); a.rank('embedrank')"

EXPOSE 8501
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8501/_stcore/health', timeout=5)"]
CMD ["ukx", "app", "--host", "0.0.0.0", "--port", "8501"]
