package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"
)

// manifestNode is as much of a Deployment or a Fleet as leads to its pod's containers.
type manifestNode struct {
	Spec, Template *manifestNode
	Containers     []struct {
		Args         []string
		VolumeMounts []struct {
			Path string `yaml:"mountPath"`
		} `yaml:"volumeMounts"`
		Startup   probe `yaml:"startupProbe"`
		Readiness probe `yaml:"readinessProbe"`
	}
}

type probe struct {
	Get struct{ Path string } `yaml:"httpGet"`
}

// podIn returns the pod of a manifest's first object.
func podIn(t *testing.T, file string) (pod *manifestNode) {
	text, err := os.ReadFile("../../deploy/" + file)
	require.NoError(t, err)
	require.NoError(t, yaml.NewDecoder(strings.NewReader(string(text))).Decode(&pod))
	for pod = pod.Spec; pod.Template != nil; {
		pod = pod.Template.Spec
	}
	return pod
}

func TestAnOutageOfTheStoreStopsARolloutButLeavesTheBackendInService(t *testing.T) {
	backend := podIn(t, "backend.yaml").Containers[0]
	require.Equal(t, "/readyz", backend.Startup.Get.Path)
	require.Equal(t, "/healthz", backend.Readiness.Get.Path)
}

func TestTheManifestsPassFlagsThatExistAndFilesThatAreMounted(t *testing.T) {
	args := map[string][]string{}
	for command, file := range map[string]string{"backend": "backend.yaml", "agones": "fleet.yaml", "gateway": "browsers/gateway.yaml"} {
		container := podIn(t, file).Containers[0]
		args[command] = container.Args
		tool(t, 0, command+" --help "+strings.Join(container.Args, " "), "") // which parses them, and runs nothing

		var mounts []string
		for _, mount := range container.VolumeMounts {
			mounts = append(mounts, mount.Path)
		}
		for _, arg := range container.Args {
			if _, path, isFile := strings.Cut(arg, "=/"); isFile {
				require.Contains(t, mounts, "/"+strings.Split(path, "/")[0], arg)
			}
		}
	}
	players := args["agones"][len(args["agones"])-1]
	require.True(t, slices.Contains(args["backend"], "--match-size="+players))
}
