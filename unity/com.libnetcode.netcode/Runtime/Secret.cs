using System;

namespace LibNetcode.Unity
{
    /// <summary>
    /// A key or a token, or null. When the editor reloads scripts it serialises even private fields, and a null array comes back
    /// empty. This comes back as it was.
    /// </summary>
    [Serializable]
    struct Secret
    {
        byte[] bytes;
        bool isSet;

        public byte[] Bytes
        {
            readonly get => isSet ? bytes : null;
            set => (bytes, isSet) = (value, value != null);
        }
    }
}
