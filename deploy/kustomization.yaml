apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [fleet.yaml, autoscaler.yaml, store.yaml, backend.yaml]
# To let browsers play, remove the "#" from the next line.
# components: [browsers]
# Name the registry that you pushed the images to.
images:
  - {name: netcode-arena, newName: registry.example.com/netcode-arena, newTag: "1"}
  - {name: netcode-backend, newName: registry.example.com/netcode-backend, newTag: "1"}
