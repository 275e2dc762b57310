ARG NODE_IMAGE=node:20-bookworm-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /source
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
# The image takes its dependencies from the lock file, which a tarball does not carry.
RUN mkdir /package \
  && tar -xzf "$(npm pack --silent)" -C /package --strip-components 1 \
  && cp package-lock.json /package \
  && npm ci --prefix /package --omit dev --ignore-scripts --no-audit --no-fund

FROM ${NODE_IMAGE}
COPY --from=build /package /opt/deltaread
RUN ln -s /opt/deltaread/dist/deltaread.js /usr/local/bin/deltaread \
  && install -d -o node -g node -m 700 /data /backups
USER node
ENV DELTAREAD_DATA=/data DELTAREAD_HOST=0.0.0.0 PORT=3000
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=60s --interval=10s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/v1/health`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["deltaread"]
CMD ["serve"]
