---@type Procedure
return {
  about = "Write something in the log.",
  inputs = { { name = "text", type = "text" } },
  run = function(input)
    log.say(input.text)
  end,
}
