# Lets browsers play: it adds a gateway, and has the backend vouch for each player's server.
# Put your page's origin in place of game.example.com, here and in gateway.yaml.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [gateway.yaml]
patches:
  - target: {kind: Deployment, name: arena-backend}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: "--origin=https://game.example.com"}
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: "--voucher-key-file=/voucher/key"}
      - {op: add, path: /spec/template/spec/containers/0/volumeMounts/-, value: {name: voucher, mountPath: /voucher, readOnly: true}}
      - {op: add, path: /spec/template/spec/volumes/-, value: {name: voucher, secret: {secretName: arena-voucher}}}
