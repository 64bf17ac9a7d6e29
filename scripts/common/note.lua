---@type Procedure
return {
  about = "Write something in the log.",
  inputs = {
    { name = "text", type = "text" },
    { name = "public", type = "boolean", default = false, about = "Whether the players see it too." },
  },
  private = function(input)
    return not input.public
  end,
  run = function(input)
    if input.public then
      log.say("%s", input.text)
    else
      log.note("%s", input.text)
    end
  end,
}
