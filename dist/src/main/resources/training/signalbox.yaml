sources:
  - {name: search, type: elasticsearch, url: '${SECURE}', tls: {ca: '${CA}'}, auth: {api_key: training-key}}
  - {name: logs, type: loki, url: '${PLAIN}'}
  - {name: traces, type: tempo, url: '${PLAIN}'}
  - {name: alerts, type: alertmanager, url: '${PLAIN}'}
