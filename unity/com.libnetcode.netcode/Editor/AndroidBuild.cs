using System.IO;
using System.Linq;
using System.Xml.Linq;
using UnityEditor.Android;

namespace LibNetcode.Unity
{
    /// <summary>Asks for Android's INTERNET permission. Unity adds it by itself only for C# sockets, and the library's are native.</summary>
    sealed class AndroidBuild : IPostGenerateGradleAndroidProject
    {
        const string Permission = "android.permission.INTERNET";

        static readonly XName Name = XName.Get("name", "http://schemas.android.com/apk/res/android");

        public int callbackOrder => 0;

        public void OnPostGenerateGradleAndroidProject(string path)
        {
            var file = Path.Combine(path, "src", "main", "AndroidManifest.xml");
            var manifest = XDocument.Load(file);
            if (manifest.Root.Elements("uses-permission").Any(asked => (string)asked.Attribute(Name) == Permission)) return;
            manifest.Root.AddFirst(new XElement("uses-permission", new XAttribute(Name, Permission)));
            manifest.Save(file);
        }
    }
}
