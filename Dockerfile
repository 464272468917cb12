FROM node:26-slim AS build
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp

FROM node:26-slim
RUN --mount=from=build,source=/tmp,target=/packed \
  npm install --global --no-audit --no-fund /packed/hookscope-*.tgz \
  && npm cache clean --force \
  && install -d -o node -g node -m 700 /data
USER node
ENV HOOKSCOPE_HOME=/data
VOLUME /data
EXPOSE 4747
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch('http://127.0.0.1:4747/api/health').then((r) => process.exit(r.ok ? 0 : 1))"]
CMD ["hookscope", "start", "--host", "0.0.0.0"]
