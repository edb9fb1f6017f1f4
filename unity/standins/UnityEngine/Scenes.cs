// Stands in for the engine's scenes, as far as they keep objects and bodies apart.
using System;
using System.Linq;
using StandIn;

namespace UnityEngine.SceneManagement
{
    [Flags]
    public enum LocalPhysicsMode { None = 0, Physics2D = 1, Physics3D = 2 }

    public struct CreateSceneParameters
    {
        public CreateSceneParameters(LocalPhysicsMode physicsMode) => localPhysicsMode = physicsMode;
        public LocalPhysicsMode localPhysicsMode { get; set; }
    }

    public struct Scene
    {
        internal int number;
        internal LocalPhysicsMode physics;

        public string path => $"Assets/Scene{number}.unity";

        public bool IsValid() => number != 0;

        public GameObject[] GetRootGameObjects()
        {
            var own = number;
            return Engine.Scene.Where(o => o.scene.number == own && !o.transform.parent).ToArray();
        }

        // The default physics scene has the handle 0.
        internal int HandleOf(LocalPhysicsMode kind) => (physics & kind) != 0 ? number : 0;
    }

    public static class SceneManager
    {
        static int created;

        public static Scene CreateScene(string sceneName, CreateSceneParameters parameters) =>
            new Scene { number = ++created, physics = parameters.localPhysicsMode };

        public static void MoveGameObjectToScene(GameObject go, Scene scene) =>
            go.scene = go.transform.parent ? throw new ArgumentException("Only a root object can be moved.") : scene;
    }
}
