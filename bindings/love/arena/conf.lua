function love.conf(config)
    config.identity, config.version = "libnetcode-arena", "11.4"
    config.window.title, config.window.resizable = "Arena", true
    config.modules.audio, config.modules.sound = false, false
end
