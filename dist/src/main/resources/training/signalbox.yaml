sources:
  - name: metrics
    type: prometheus
    url: '@URL@'
    auth: {bearer: training-token}
    queries:
      - {name: up, query: up}
