# From the repository's root: docker build -f deploy/Dockerfile -t brainhub .
FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
COPY . /source
RUN uv venv /opt/brainhub && uv pip install --no-cache --compile-bytecode --python /opt/brainhub /source

FROM python:3.11-slim
RUN useradd --create-home --uid 10001 brainhub && install -d -o brainhub -g brainhub -m 700 /data /cache
COPY --from=build /opt/brainhub /opt/brainhub
ENV PATH=/opt/brainhub/bin:$PATH \
    BRAINHUB_HOME=/data \
    BRAINHUB_CACHE=/cache \
    BRAINHUB_LOG_FORMAT=json \
    BRAINHUB_LOG_LEVEL=info \
    MALLOC_ARENA_MAX=2
USER 10001
WORKDIR /data
EXPOSE 8000
ENTRYPOINT ["brainhub"]
CMD ["web", "--host", "0.0.0.0"]
