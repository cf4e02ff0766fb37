import "langsmith";
