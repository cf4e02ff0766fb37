import "@render-lab/tasks-langsmith";
